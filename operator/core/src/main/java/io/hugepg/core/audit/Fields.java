package io.hugepg.core.audit;

/** Where a product keeps the resources and the parameters of a Postgres. Each path ends where a key begins. */
public record Fields(String resourcesObject, String resourcesPath, String parametersObject, String parametersPath) {
    static Fields in(String object, String resourcesPath, String parametersPath) {
        return new Fields(object, resourcesPath, object, parametersPath);
    }
}
