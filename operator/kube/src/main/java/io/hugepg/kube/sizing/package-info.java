/** The Job that asks Postgres for the size of its shared memory. */
@NullMarked
package io.hugepg.kube.sizing;

import org.jspecify.annotations.NullMarked;
