/** What the GitOps tools make of the operator's resources, and the files that the project gives them. */
@NullMarked
package io.hugepg.e2e.gitops;

import org.jspecify.annotations.NullMarked;
