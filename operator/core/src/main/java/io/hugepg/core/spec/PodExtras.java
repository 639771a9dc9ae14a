package io.hugepg.core.spec;

import io.hugepg.core.memory.Footprint;
import java.util.List;

/**
 * What a spec adds to the instances' pods, and needs a new pod to change.
 *
 * @param json the user's variables, volumes, mounts and sidecars
 * @param sidecars what each sidecar asks for
 * @param walVolume whether the WAL belongs on a volume of its own
 */
public record PodExtras(String json, List<Footprint> sidecars, RunAs runAs, boolean walVolume) {
    public static final PodExtras NONE = new PodExtras("{}", List.of(), RunAs.POSTGRES, false);
}
