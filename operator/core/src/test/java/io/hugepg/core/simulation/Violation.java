package io.hugepg.core.simulation;

/** A promise that the operator broke. */
final class Violation extends AssertionError {
    private static final long serialVersionUID = 1;

    enum Promise {
        REQUEST_COVERS_SEGMENT,
        ONE_DOWN_AT_A_TIME,
        REPLACEMENT_FITS,
        DATA_IS_KEPT,
        SUCCESSOR_IS_WARM,
        SLOTS_FOLLOW,
        POOLER_IS_PAUSED,
        CLIENTS_WAIT_FOR_THE_IMPORT,
        ONE_PRIMARY,
        UPGRADE_HAS_EVERY_COMMIT,
        THERE_IS_A_WAY_BACK,
        CONVERGES
    }

    final Promise promise;

    Violation(World world, Promise promise, String what) {
        super("Seed " + world.seed + " breaks " + promise + ": " + what + "\n" + world.trace);
        this.promise = promise;
    }
}
