package io.hugepg.controller.runtime;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the client study a part of an object when it first meets one. Jackson would study at once all that a pod could
 * hold, such as thirty kinds of volume, and keep their classes and builders in memory.
 */
@Singleton
final class LazyModels implements KubernetesClientObjectMapperCustomizer {
    @Override
    public void customize(ObjectMapper mapper) {
        mapper.registerModule(new SimpleModule("lazy-models").setDeserializerModifier(new Modifier()));
    }

    private static final class Modifier extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
            // Our own types are records, whose properties cannot be swapped like this.
            if (KubernetesResource.class.isAssignableFrom(bean.getBeanClass())) {
                List<SettableBeanProperty> properties = new ArrayList<>();
                builder.getProperties().forEachRemaining(properties::add);
                properties.stream()
                        .filter(property -> isPart(property.getType()) && !property.hasValueDeserializer())
                        .forEach(property -> builder.addOrReplaceProperty(
                                property.withValueDeserializer(new Lazy(property.getType())), true));
            }
            return builder;
        }

        private static boolean isPart(JavaType type) {
            return (type.isCollectionLikeType() ? type.getContentType() : type)
                    .isTypeOrSubTypeOf(KubernetesResource.class);
        }
    }

    private static final class Lazy extends JsonDeserializer<Object> {
        private final JavaType type;
        private volatile @Nullable JsonDeserializer<Object> found;

        Lazy(JavaType type) {
            this.type = type;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            JsonDeserializer<Object> known = found;
            if (known == null) {
                known = context.findRootValueDeserializer(type);
                found = known;
            }
            return known.deserialize(parser, context);
        }
    }
}
