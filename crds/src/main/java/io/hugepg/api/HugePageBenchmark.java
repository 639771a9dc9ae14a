package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** One measurement of base pages against huge pages on each node pool. */
@Group("hugepg.io")
@Version("v1")
@ShortNames("hpb")
@Categories("hugepg")
@JsonClassDescription("Measures PostgreSQL on base pages against huge pages, once on each node pool.")
@ValidationRule(
        value = "self.metadata.name.size() <= 40",
        message = "metadata.name becomes part of Job names: use at most 40 characters")
@AdditionalPrinterColumn(name = "Ready", jsonPath = ".status.conditions[?(@.type==\"Ready\")].status")
@AdditionalPrinterColumn(name = "Passed", jsonPath = ".status.conditions[?(@.type==\"Passed\")].status")
@AdditionalPrinterColumn(name = "Profile", jsonPath = ".spec.profile")
@AdditionalPrinterColumn(name = "Pools", jsonPath = ".status.progress")
@AdditionalPrinterColumn(
        name = "Age",
        jsonPath = ".metadata.creationTimestamp",
        type = AdditionalPrinterColumn.Type.DATE)
@AdditionalPrinterColumn(name = "Results", jsonPath = ".status.summary")
public final class HugePageBenchmark extends CustomResource<HugePageBenchmarkSpec, HugePageBenchmarkStatus>
        implements Namespaced {}
