package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The security page lists every permission that is granted, each with a reason, and no other. */
@Tag("ci")
@Tag("faults")
class PermissionsIT {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");
    private static final Pattern HEADING = Pattern.compile("### ((?:Cluster)?Role) `(.+)`");

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private record Permission(String role, String resource, String verb, boolean byName) {}

    @Test
    void thePageAgreesWithTheChartAndWithAClustersRoles() {
        sandbox.cluster("shop", "storage: {size: 1Gi}\npooler: {instances: 1}");
        List<HasMetadata> chart = Lab.client()
                .getKubernetesSerialization()
                .unmarshal(Lab.run("helm", "template", "hugepg", "helm/hugepg", "--set=registry=r")
                        .ok());
        List<Permission> granted = new ArrayList<>();
        List<String> bound = new ArrayList<>();
        for (HasMetadata object : chart) {
            String name = object.getKind() + " " + object.getMetadata().getName();
            if (object instanceof ClusterRole role) {
                granted.addAll(granted(name, role.getRules()));
            } else if (object instanceof Role role) {
                granted.addAll(granted(name, role.getRules()));
            } else if (object instanceof ClusterRoleBinding binding) {
                bound.add(binding.getRoleRef().getName());
            } else if (object instanceof RoleBinding binding) {
                bound.add(binding.getRoleRef().getName());
            }
        }
        for (String suffix : List.of("-postgres", "-pooler")) {
            var role =
                    Lab.client().rbac().roles().inNamespace(sandbox.namespace()).withName("shop" + suffix);
            granted.addAll(granted(
                    "Role NAME" + suffix,
                    Lab.await("the Role shop" + suffix)
                            .until(role::get, Objects::nonNull)
                            .getRules()));
        }

        assertThat(listed())
                .as("the permissions in docs/reference/security.md")
                .containsExactlyInAnyOrderElementsOf(granted);
        assertThat(bound).as("the roles that the chart binds").containsOnly("hugepg");
    }

    private static List<Permission> granted(String role, List<PolicyRule> rules) {
        List<Permission> permissions = new ArrayList<>();
        for (PolicyRule rule : rules) {
            assertThat(rule.getNonResourceURLs()).isEmpty();
            for (String group : rule.getApiGroups()) {
                for (String resource : rule.getResources()) {
                    String name = group.isEmpty() ? resource : resource.replaceFirst("/|$", "." + group + "$0");
                    rule.getVerbs()
                            .forEach(verb -> permissions.add(new Permission(
                                    role, name, verb, !rule.getResourceNames().isEmpty())));
                }
            }
        }
        return permissions;
    }

    /** A row is resources, verbs and the reason. "by name" after the resources means {@code resourceNames}. */
    private static List<Permission> listed() {
        List<Permission> permissions = new ArrayList<>();
        String role = "";
        for (String line : Lab.read("docs/reference/security.md").lines().toList()) {
            if (line.startsWith("#")) {
                var heading = HEADING.matcher(line);
                role = heading.matches() ? heading.group(1) + " " + heading.group(2) : "";
            } else if (!role.isEmpty() && line.startsWith("| `")) {
                String[] cells = line.split("\\|", -1);
                assertThat(cells[3]).as("the reason in %s", line).isNotBlank();
                for (String resource : CODE.matcher(cells[1])
                        .results()
                        .map(match -> match.group(1))
                        .toList()) {
                    for (String verb : cells[2].strip().split(", ", -1)) {
                        permissions.add(new Permission(role, resource, verb, cells[1].contains("by name")));
                    }
                }
            }
        }
        return permissions;
    }
}
