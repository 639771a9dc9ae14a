package io.hugepg.core.audit;

/** Where a product keeps the resources and the parameters of a Postgres. Each path ends where a key begins. */
public record ProductFields(
        String resourcesObject, String resourcesPath, String parametersObject, String parametersPath) {
    static ProductFields in(String object, String resourcesPath, String parametersPath) {
        return new ProductFields(object, resourcesPath, object, parametersPath);
    }
}
