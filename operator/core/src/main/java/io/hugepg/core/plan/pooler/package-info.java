/** What the pooler's Deployment is to run. */
@NullMarked
package io.hugepg.core.plan.pooler;

import org.jspecify.annotations.NullMarked;
