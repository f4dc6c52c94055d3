#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("lemma-16", "5.2");

/// # Lemma 16: data processing
///
/// If $`X - Y - Z`$ is a Markov chain, then $`Z`$ tells no more about $`X`$ than $`Y`$ does:
///
/// ```math
/// I(X; Z) \le I(X; Y).
/// ```
///
/// **How it is checked.** The lemma and the identity behind it are linear in entropies, so they are
/// proved for all finite alphabets, each with a certificate. Chains are also generated and
/// computed.
///
/// ## The statement
///
/// ```claim statement
/// rv X, Y, Z
/// assume markov(X, Y, Z)
/// show I(X; Z) <= I(X; Y)
/// needs chain-rule
/// expect proved
/// ```
///
/// ## The proof
///
/// Expand $`I(X; Y, Z)`$ by the chain rule, in both orders. On a Markov chain the last term below
/// is 0, and the one before it is never negative.
///
/// ```claim chain-rule
/// rv X, Y, Z
/// show I(X; Y) = I(X; Z) + I(X; Y | Z) - I(X; Z | Y)
/// expect proved
/// ```
///
/// ## Instances
///
/// Every finite Markov chain is a law of $`X`$ followed by two kernels.
ASSAY_CLAIM("instances") {
    const auto x = c.set("X", at_least(1).searched_to(6));
    const auto y = c.set("Y", at_least(1).searched_to(6));
    const auto z = c.set("Z", at_least(1).searched_to(6));
    const auto start = c.distribution("P", x);
    const auto first = c.kernel("K", x, y);
    const auto second = c.kernel("L", y, z);
    const Joint chain = Joint(start, first).extended({2}, second);
    c.show(information(chain, {1}, {3}) <= information(chain, {1}, {2}));
}
