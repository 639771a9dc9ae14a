package io.hugepg.e2e.scale;

import io.hugepg.e2e.support.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs a {@link Trial} in network, mount and process namespaces of its own, so that nothing of it outlives it. */
final class Sandpit {
    private static final String FIGURES = "figures.json";

    private Sandpit() {}

    /** The logs stay in the folder. */
    static ScaleFigures run(Size size, Path tools, Path image, Path folder) throws IOException, InterruptedException {
        Lab.host("rm", "-rf", folder.toString()).ok();
        Files.createDirectories(folder);
        Path log = folder.resolve("trial.log");
        // If this process dies, so does unshare, and with it the namespace's first process and all the others.
        // If memory runs out, the kernel ends the trial before anything else.
        Process trial = new ProcessBuilder(
                        "setpriv",
                        "--pdeathsig=KILL",
                        "choom",
                        "--adjust=1000",
                        "--",
                        "unshare",
                        "--net",
                        "--pid",
                        "--mount-proc",
                        "--kill-child",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Xmn256m",
                        "-Xmx2g",
                        "-Dhugepg.root=" + Lab.ROOT,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Sandpit.class.getName(),
                        Integer.toString(size.nodes()),
                        tools.toString(),
                        image.toString(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            if (trial.waitFor() != 0) {
                throw new AssertionError(
                        "The trial failed, and its logs are in " + folder + ":\n" + Files.readString(log));
            }
            return Texts.JSON.readValue(folder.resolve(FIGURES).toFile(), ScaleFigures.class);
        } finally {
            trial.destroyForcibly().waitFor();
            Lab.host("rm", "-rf", folder.resolve("etcd").toString()).ok();
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (ProcessHandle.current().pid() != 1) {
            throw new IllegalStateException("A trial changes its network and mounts, so only the suite may start it");
        }
        // The clients' threads would keep a failed trial alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            Logger.getGlobal().log(Level.SEVERE, "The trial failed", failure);
            System.exit(1);
        });
        Lab.host("ip", "link", "set", "lo", "up").ok();
        Lab.host("ip", "address", "add", Servers.NETWORK, "dev", "lo").ok();
        Path folder = Path.of(arguments[3]);
        Trial trial = new Trial(
                new Size(Integer.parseInt(arguments[0])),
                new ControlPlane(Path.of(arguments[1]), folder),
                Image.in(Path.of(arguments[2])),
                folder.resolve("operator.log"));
        Files.writeString(folder.resolve(FIGURES), Texts.json(trial.run()));
        System.exit(0);
    }
}
