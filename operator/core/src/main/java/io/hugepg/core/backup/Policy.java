package io.hugepg.core.backup;

/** What {@code spec.backup} asks for. The schedules are in {@link Schedule}'s form. */
public record Policy(Repository repository, String full, String incremental, Retention retention) {
    public static final String WEEKLY = "0 2 * * 0";
    public static final String DAILY = "0 2 * * *";

    /** How many full backups to keep, or how many days. */
    public record Retention(int amount, boolean inDays) {
        public static final Retention USUAL = new Retention(4, false);
    }
}
