package io.hugepg.controller.runtime;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Map;

/** Has the client keep one copy of a file that many ConfigMaps hold, as every cluster's holds the scripts. */
@Singleton
final class SharedFiles implements KubernetesClientObjectMapperCustomizer {
    interface WithSharedData {
        @JsonDeserialize(contentUsing = Interned.class)
        void setData(Map<String, String> data);
    }

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.addMixIn(ConfigMap.class, WithSharedData.class);
    }

    static final class Interned extends JsonDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return parser.getText().intern();
        }
    }
}
