/** A large database under load, and the load, which the fault run shares. */
@NullMarked
package io.hugepg.e2e.heavy;

import org.jspecify.annotations.NullMarked;
