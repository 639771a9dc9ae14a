package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/** The operator's report on the node of the same name. */
@Group("hugepg.io")
@Version("v1")
@ShortNames("hpn")
@Categories("hugepg")
@JsonClassDescription("The kernel and huge pages of the node of the same name. Written by the operator.")
@AdditionalPrinterColumn(name = "Pool", jsonPath = ".status.pool")
@AdditionalPrinterColumn(name = "Kernel", jsonPath = ".status.kernel.release")
@AdditionalPrinterColumn(name = "Preemption", jsonPath = ".status.kernel.preemption.mode")
@AdditionalPrinterColumn(name = "Advertised", jsonPath = ".status.summary.advertised")
@AdditionalPrinterColumn(name = "Available", jsonPath = ".status.summary.available")
@AdditionalPrinterColumn(name = "Status", jsonPath = ".status.conditions[?(@.type==\"Healthy\")].reason")
@AdditionalPrinterColumn(name = "Action", jsonPath = ".status.summary.action")
@AdditionalPrinterColumn(name = "Certainty", jsonPath = ".status.kernel.preemption.certainty", priority = 1)
@AdditionalPrinterColumn(name = "Shmem THP", jsonPath = ".status.transparentHugePages.shmemEnabled", priority = 1)
@AdditionalPrinterColumn(
        name = "Probed",
        jsonPath = ".status.probe.last.time",
        type = AdditionalPrinterColumn.Type.DATE,
        priority = 1)
@AdditionalPrinterColumn(
        name = "Message",
        jsonPath = ".status.conditions[?(@.type==\"Healthy\")].message",
        priority = 1)
public final class HugePageNode extends CustomResource<Void, HugePageNodeStatus> {}
