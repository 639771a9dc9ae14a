/** The hugepg.io/v1 API. An absent field is null; the descriptions are what kubectl explain prints. */
@NullMarked
package io.hugepg.api;

import org.jspecify.annotations.NullMarked;
