package io.hugepg.core.kernel;

import java.util.List;
import java.util.Set;

/**
 * What an unprivileged process can read about how the kernel was built and booted.
 *
 * @param banner the text of {@code /proc/version}
 * @param commandLine the words of {@code /proc/cmdline}
 * @param config the relevant options that {@code /proc/config.gz} sets, without {@code CONFIG_}; empty without the file
 */
public record KernelEvidence(String banner, List<String> commandLine, Set<String> config) {
    public KernelEvidence {
        commandLine = List.copyOf(commandLine);
        config = Set.copyOf(config);
    }

    /** Whether the banner has this word, such as {@code PREEMPT_DYNAMIC}. */
    boolean announces(String word) {
        return (" " + banner + " ").contains(" " + word + " ");
    }

    /** The values given for a boot parameter, in order. Words after {@code --} belong to init. */
    List<String> parameter(String name) {
        return commandLine.stream()
                .takeWhile(word -> !word.equals("--"))
                .map(word -> word.replace("\"", ""))
                .filter(word -> word.replace('-', '_').startsWith(name + "="))
                .map(word -> word.substring(name.length() + 1))
                .toList();
    }
}
