package io.hugepg.core.audit;

/** One edit, in a product's own terms. {@code value} is what the field is set to, added to it, or empty. */
public record Change(String object, Action action, String field, String value) {
    /** Spelt as printed. */
    public enum Action {
        set,
        add,
        remove
    }
}
