/** The long suite on failures and changes: e2e/test ha. */
package io.hugepg.e2e.ha;
