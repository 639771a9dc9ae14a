package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.EventReason;
import io.hugepg.kube.Labels;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jboss.logging.Logger;

/** Records Events. One that cannot be recorded is logged, and never fails a pass. */
@Singleton
public final class Events {
    private static final Logger LOG = Logger.getLogger(Events.class);

    private final KubernetesClient client;

    Events(KubernetesClient client) {
        this.client = client;
    }

    public void normal(HasMetadata about, EventReason reason, String message) {
        record(about, "Normal", reason, message);
    }

    public void warning(HasMetadata about, EventReason reason, String message) {
        record(about, "Warning", reason, message);
    }

    public void announce(HasMetadata about, Step.RecordEvent notice) {
        record(about, notice.warning() ? "Warning" : "Normal", notice.reason(), notice.message());
    }

    private void record(HasMetadata about, String type, EventReason reason, String message) {
        ObjectMeta meta = about.getMetadata();
        LOG.infof("%s %s/%s: %s: %s", about.getKind(), meta.getNamespace(), meta.getName(), reason, message);
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withGenerateName(meta.getName() + "-")
                .withNamespace(Objects.requireNonNullElse(meta.getNamespace(), "default"))
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(about.getApiVersion())
                .withKind(about.getKind())
                .withNamespace(meta.getNamespace())
                .withName(meta.getName())
                .withUid(meta.getUid())
                .endInvolvedObject()
                .withType(type)
                .withReason(reason.name())
                .withMessage(message)
                .withNewSource(Labels.HUGEPG, null)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .withCount(1)
                .build();
        try {
            client.resource(event).create();
        } catch (KubernetesClientException e) {
            LOG.warnf("Could not record that Event: %s", e.getMessage());
        }
    }
}
