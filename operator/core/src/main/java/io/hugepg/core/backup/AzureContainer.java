package io.hugepg.core.backup;

import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container in Azure Blob Storage.
 *
 * @param pathStyle whether the account follows the endpoint, as in an emulator, rather than precedes it
 * @param credentialsSecret null for a managed identity
 */
public record AzureContainer(
        String account,
        String name,
        String endpoint,
        boolean pathStyle,
        @Nullable String credentialsSecret,
        @Nullable String caSecret)
        implements ObjectStore {
    private static final String PUBLIC_CLOUD = "blob.core.windows.net";
    private static final Pattern IN_HOST =
            Pattern.compile("(?:([a-z0-9]+)\\.)??((?:privatelink\\.|z\\d+\\.)?blob\\..+)");

    /** Normalizes the fields as the user typed them. The result must not be used if a problem was reported. */
    public static AzureContainer read(String field, AzureContainer typed, Consumer<Problem> problems) {
        String name = typed.name.strip().replaceFirst("/+$", "");
        if (!name.matches("[a-z0-9][-a-z0-9]+")) {
            problems.accept(new Problem(
                    field + ".container", "Give the container's name alone, in lower case. A folder goes into path."));
        }
        Optional<StoreUrl> url = StoreUrl.parse(typed.endpoint.isBlank() ? PUBLIC_CLOUD : typed.endpoint);
        Matcher host = IN_HOST.matcher(url.map(StoreUrl::authority).orElse(""));
        boolean pathStyle = !host.matches();
        List<String> parts = Stream.concat(
                        Stream.ofNullable(pathStyle ? null : host.group(1)),
                        url.stream().flatMap(found -> found.folders().stream()))
                .toList();
        String account = typed.account.isBlank()
                ? parts.stream().findFirst().orElse("")
                : typed.account.strip().toLowerCase(Locale.ROOT);
        if (url.isEmpty()
                || !List.of(List.of(), List.of(account), List.of(account, name)).contains(parts)) {
            problems.accept(new Problem(
                    field + ".endpoint",
                    "Give the URL of this account or this container, as in https://ACCOUNT." + PUBLIC_CLOUD
                            + ". A folder goes into path, and a SAS token into credentialsSecret."));
        } else if (!account.matches("[a-z0-9]+")) {
            problems.accept(new Problem(field + ".account", "Give the storage account's name."));
        }
        return new AzureContainer(
                account,
                name,
                url.map(found -> found.endpoint(pathStyle ? found.authority() : host.group(2)))
                        .orElse(""),
                pathStyle,
                typed.credentialsSecret,
                typed.caSecret);
    }

    @Override
    public String location() {
        return endpoint + "/" + account + "/" + name;
    }

    @Override
    public boolean usesIdentity() {
        return credentialsSecret == null;
    }

    @Override
    public Optional<Requirement> requirement() {
        return usesIdentity()
                ? Optional.of(
                        new Requirement("A managed identity", HTTP_AND_MANAGED_IDENTITY, "give credentialsSecret"))
                : Optional.of(Requirement.HTTP).filter(any -> endpoint.startsWith("http://"));
    }
}
