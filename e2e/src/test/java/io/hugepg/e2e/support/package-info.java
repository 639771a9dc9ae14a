/** What the lab suites are written with: {@link io.hugepg.e2e.support.Sandbox} is the place to start. */
@NullMarked
package io.hugepg.e2e.support;

import org.jspecify.annotations.NullMarked;
