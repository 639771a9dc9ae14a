package io.hugepg.core.audit;

/** Something that needs a change. */
public record AuditFinding(Kind kind, String message) {
    /** The gravest first. The names are public interface. */
    public enum Kind {
        BusError,
        CannotStart,
        BadSetting,
        Unrequested,
        FellBack,
        NoRequest,
        MemoryLimit,
        Outgrown,
        PagesOff,
        Exposed,
        IdlePages
    }
}
