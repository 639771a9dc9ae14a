package io.hugepg.core.sizing;

import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.settings.Libraries;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.text.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The question that a sizing Job puts to Postgres, and the files that it takes. */
public record SizingRequest(String image, Settings settings) {

    /** Equal keys give equal answers. */
    public String key() {
        return Digest.of(image + "\0" + configuration() + "\0" + hba() + ident());
    }

    /** The complete {@code postgresql.conf}. */
    public String configuration() {
        Map<String, String> all = new TreeMap<>(settings.parameters());
        all.putAll(settings.clusterWide().parameters());
        return ConfigFile.render(all);
    }

    public String ident() {
        return settings.ident().stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    public String hba() {
        return String.join("\n", settings.hba()) + "\n";
    }

    /** A {@code postgresql.conf} that loads the same libraries, and so knows the same parameters, in little memory. */
    public String librariesConfiguration() {
        Map<String, String> libraries = new TreeMap<>(settings.parameters());
        libraries
                .keySet()
                .removeIf(name -> !Libraries.PARAMETERS.contains(name) && !name.equals("dynamic_library_path"));
        return ConfigFile.render(libraries);
    }

    /** Statements, one to a line, that check what {@code postgres -C} does not, and write their answers beside the data. */
    public String checks() {
        List<String> statements = new ArrayList<>();
        statements.add("LOAD 'plpgsql'");
        // A configuration file only warns of an extension's bad name or value; ALTER SYSTEM refuses it.
        settings.parameters().forEach((name, value) -> {
            if (name.contains(".")) {
                statements.add("ALTER SYSTEM SET \"" + name + "\" = " + literal(value));
            }
        });
        String names = settings.parameters().keySet().stream()
                .map(SizingRequest::literal)
                .collect(Collectors.joining(", "));
        statements.add(copy(
                "SELECT lower(name) FROM pg_settings WHERE context = 'postmaster' AND lower(name) IN (" + names + ")",
                "restart"));
        statements.add(copy(
                "SELECT line_number, coalesce(error, 'invalid rule') FROM pg_hba_file_rules"
                        + " WHERE error IS NOT NULL OR type IS NULL",
                "hba"));
        statements.add(copy(
                "SELECT line_number, coalesce(error, 'invalid line') FROM pg_ident_file_mappings WHERE error IS NOT NULL OR map_name IS NULL",
                "ident"));
        statements.add(copy(
                "SELECT DISTINCT collprovider, pg_collation_actual_version(oid) FROM pg_collation"
                        + " WHERE collname = 'und-x-icu' OR (collprovider = 'c' AND collname ~ '^[a-z]{2}_[A-Z]{2}[.]utf8$')",
                "collations"));
        return String.join("\n", statements) + "\n";
    }

    private static String copy(String query, String file) {
        return "COPY (" + query + ") TO PROGRAM 'cat >../" + file + "'";
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
