#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("data-processing", "2.5");

/// # Processing can create usable information
///
/// Unlike Shannon's information, V-information has no data-processing inequality. A function $`t`$
/// that the family cannot compute for itself, such as decryption, can give
///
/// ```math
/// I_{\mathcal V}(t(X) \to Y) > I_{\mathcal V}(X \to Y).
/// ```
///
/// **How it is checked.** The search is asked to refute the inequality, over freely drawn laws,
/// families and functions. Then the article's cipher is built in miniature and computed.
///
/// ## The inequality fails
ASSAY_CLAIM("inequality", control()) {
    const auto p = any_pair(c);
    const int n = p.sizes()[0];
    const auto v = any_family(c, "f", p);
    const auto t = c.function("t", n, n);
    c.show(v_information(v, with_input_mapped(p, t, n)) <= v_information(v, p));
}

/// ## A one-time pad
///
/// Let the key $`K`$ and the label $`Y`$ be independent fair bits, and let the input be
/// $`X = (K, Y \oplus K)`$. A predictor reads one of the two bits, and a table then gives the label a
/// probability of $`0`$, $`1/2`$ or $`1`$. Either bit alone is independent of $`Y`$, so nothing is
/// usable. Decryption, $`t(k, s) = (k, s \oplus k)`$, makes the whole bit usable. Shannon's
/// information is one bit throughout.
///
/// The inputs 00, 01, 10 and 11 are the points 1 to 4.
ASSAY_CLAIM("cipher") {
    const std::vector first_bit{1, 1, 2, 2};
    const std::vector second_bit{1, 2, 1, 2};
    const std::vector decrypt{1, 2, 4, 3};
    const auto v = sure_or_fair(2).reading(first_bit) | sure_or_fair(2).reading(second_bit);
    c.show(v.has_optional_ignorance());

    const auto label = [](int x) {
        const int key = (x - 1) / 2;
        const int sent = (x - 1) % 2;
        return Distribution::point_mass(2, 1 + (sent ^ key));
    };
    const Joint encrypted(Distribution::uniform(4), Kernel(4, label));
    const Joint decrypted = with_input_mapped(encrypted, decrypt, 4);
    c.show(v_information(v, encrypted) == 0);
    c.show(v_information(v, decrypted) == 1);
    c.show(information(encrypted) == 1);
    c.show(information(decrypted) == 1);
}
