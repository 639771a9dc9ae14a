package io.hugepg.e2e.drivers;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The drivers, installed in a folder of the host's. */
record Drivers(Path folder, String programs) {
    private static final String INSTALL = """
            npm install --prefix . --no-audit --no-fund pg@8
            mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \\
              -Dartifact=org.postgresql:postgresql:42.7.13 -DoutputDirectory=. -Dmdep.stripVersion
            for artifact in com.zaxxer:HikariCP:7.0.2 org.slf4j:slf4j-api:2.0.17; do
              mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \\
                -Dartifact=$artifact -DoutputDirectory=. -Dmdep.stripVersion
            done
            ln -s "%s/usr/share/gocode" .
            """;

    static Drivers install(Path folder) {
        var drivers = new Drivers(
                folder,
                Lab.run("conda", "drivers", "postgresql=17", "psycopg=3", "nodejs", "go-nocgo")
                        .ok());
        String pgx = Lab.run("extract", "golang-github-jackc-pgx-v4-dev").ok();
        Lab.host(drivers.command(INSTALL.formatted(pgx))).ok();
        return drivers;
    }

    /** Runs a recipe inside the lab's network, on a Secret with these values. */
    Outcome run(Recipe recipe, Map<String, String> secret) throws IOException {
        return run(recipe, recipe.code(), secret);
    }

    Outcome run(Recipe recipe, String code, Map<String, String> secret) throws IOException {
        Path mounted = Files.createTempDirectory(folder, "secret");
        for (Map.Entry<String, String> key : secret.entrySet()) {
            Files.writeString(mounted.resolve(key.getKey()), key.getValue());
        }
        Files.writeString(folder.resolve(recipe.file), code);
        return Lab.feed(
                "", List.of("run", "env", "DB_SECRET=" + mounted), command(recipe.interpreter + " " + recipe.file));
    }

    private String[] command(String script) {
        return new String[] {"bash", "-ec", "cd \"$0\"; PATH=$1:$PATH\n" + script, folder.toString(), programs};
    }
}
