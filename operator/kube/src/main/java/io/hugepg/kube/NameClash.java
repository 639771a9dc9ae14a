package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** An object with one of our names belongs to someone else. */
public final class NameClash extends RuntimeException {
    private static final long serialVersionUID = 1;

    NameClash(HasMetadata foreign, String label, String owner) {
        super(foreign.getKind() + " " + foreign.getMetadata().getName() + " exists and lacks the label " + label + "="
                + owner + ", so it is left alone. Delete or rename it, or choose another name.");
    }

    /** Returns the object if its {@code label} names {@code owner}. */
    public static <T extends HasMetadata> T unlessOurs(T object, String label, String owner) {
        if (!owner.equals(object.getMetadata().getLabels().get(label))) {
            throw new NameClash(object, label, owner);
        }
        return object;
    }
}
