/** A cluster's certificate authority, certificates and password. */
@NullMarked
package io.hugepg.controller.pki;

import org.jspecify.annotations.NullMarked;
