/** The audit of any Postgres in the Kubernetes cluster. */
@NullMarked
package io.hugepg.cli.audit;

import org.jspecify.annotations.NullMarked;
