package io.hugepg.core.plan;

import io.hugepg.core.cluster.Durability;
import io.hugepg.core.cluster.Intent;
import io.hugepg.core.cluster.Provisions;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.memory.Resources;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.settings.Problem;
import io.hugepg.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A spec under construction. Tests change its fields and call {@link #intent()}. */
public final class Specs {
    public int instances = 1;
    public Optional<String> image = Optional.empty();
    public String defaultImage = "postgres:17.1";
    public Spec.Storage storage = new Spec.Storage(Bytes.gibi(10), "");
    public long millicores = 500;
    public final Map<String, String> parameters = new TreeMap<>(Map.of("shared_buffers", "256MB"));
    public Spec.Policy policy = Spec.Policy.REQUIRED;
    public Optional<PageSize> size = Optional.empty();
    public boolean addToMemoryLimit = true;
    public Durability durability = Durability.SYNCHRONOUS;
    public Provisions provisions = Provisions.none("db");

    public Intent intent() {
        List<Problem> problems = new ArrayList<>();
        Settings settings = Settings.read(parameters, List.of(), Optional.empty(), instances, problems::add);
        return !problems.isEmpty()
                ? new Intent.Invalid(problems)
                : new Intent.Valid(new Spec(
                        instances,
                        image,
                        defaultImage,
                        List.of(),
                        storage,
                        new Resources(Map.of("cpu", millicores), Map.of()),
                        settings,
                        new Spec.Pages(policy, size, addToMemoryLimit),
                        List.of(),
                        durability,
                        new Spec.Scheduling("{}", Constraints.NONE),
                        provisions));
    }
}
