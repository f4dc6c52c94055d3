#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("entropy", "1");

/// # Bounds on entropy
///
/// A distribution on $`n`$ points has at most $`\log n`$ bits.
ASSAY_CLAIM("at-most-log-size", tightness(1)) {
    const auto n = c.set("X");
    c.show(entropy(c.distribution("P", n)) <= log2(n));
}

/// It can have more than one.
ASSAY_CLAIM("below-one-bit", control()) {
    const auto n = c.set("X");
    c.show(entropy(c.distribution("P", n)) <= 1);
}

/// ```claim subadditive
/// rv X, Y
/// show H(X, Y) <= H(X) + H(Y)
/// expect proved
/// ```
