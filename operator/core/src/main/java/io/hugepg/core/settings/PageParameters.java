package io.hugepg.core.settings;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.status.Problem;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * {@code huge_pages} and {@code huge_page_size}, which tuning tools write. The operator sets both for each pod, so a spec
 * may only repeat what {@code spec.hugePages} says.
 */
public final class PageParameters {
    private static final String MODE = "huge_pages";
    private static final String SIZE = "huge_page_size";

    private PageParameters() {}

    /** The other parameters. {@code policy} and {@code size} are those of {@code spec.hugePages}, as written there. */
    public static Map<String, String> remove(
            Map<String, String> typed, String policy, String size, Consumer<Problem> problems) {
        Map<String, String> others = new TreeMap<>();
        new TreeMap<>(typed).forEach((spelling, value) -> {
            try {
                switch (Parameters.name(spelling)) {
                    case MODE -> requirePolicy(Parameters.content(MODE, value), policy);
                    case SIZE -> requireSize(Parameters.content(SIZE, value), size);
                    default -> others.put(spelling, value);
                }
            } catch (BadInput e) {
                problems.accept(e.at(Parameters.field(Parameters.printable(spelling.strip()))));
            }
        });
        return others;
    }

    private static void requirePolicy(String typed, String policy) throws BadInput {
        String mode = Kind.BOOLEAN_OR_WORD.normalize(typed);
        String meant = switch (mode) {
            case "on" -> "Required";
            case "off" -> "Disabled";
            case "try" -> policy;
            default ->
                throw new BadInput(
                        "\"" + typed + "\" is not on, off or try. Remove it: spec.hugePages.policy decides.");
        };
        if (!meant.equals(policy)) {
            throw new BadInput(MODE + " is " + mode + ", but spec.hugePages.policy is " + policy + ". Remove " + MODE
                    + ", or set the policy to " + meant + ".");
        }
    }

    private static void requireSize(String typed, String size) throws BadInput {
        String normal = Kind.KILOBYTES.normalize(typed);
        if (normal.equals("0")) {
            return;
        }
        Optional<PageSize> meant = PageSize.parse(normal).filter(page -> !page.equals(PageSize.KI_4));
        if (meant.isEmpty()) {
            throw new BadInput(normal + " is not a huge page size. Remove it: spec.hugePages.size decides.");
        }
        // Auto may choose another size, so it agrees with none.
        if (!meant.equals(PageSize.parse(size))) {
            throw new BadInput(SIZE + " is " + normal + ", but spec.hugePages.size is " + size.strip() + ". Remove "
                    + SIZE + ", or set that size to " + meant.get() + ".");
        }
    }
}
