#include "information_floor.hpp"

#include <algorithm>
using namespace assay;
ASSAY_MODULE("lemma-18", "5.2");

/// # Lemma 18: disjoint likely events
///
/// Let $`p_1, \dots, p_n`$ be distributions on one set, with disjoint events $`S_1, \dots, S_n`$
/// such that $`p_i(S_i) \ge 1/2`$. Let $`U`$ be uniform on the $`n`$ indices, and draw $`W`$ from
/// $`p_U`$. The paper concludes that $`I(U; W) = \Omega(\log n)`$. Both explicit forms of Lemma 17
/// stand for that here:
///
/// ```math
/// I(U; W) \ge \tfrac12 \log n - \tfrac32, \qquad
/// I(U; W) \ge \log n - 1 - \tfrac12 \log(n - 1) \quad (n \ge 2).
/// ```
///
/// **How it is checked.** No event is empty, so the points can be numbered with $`i \in S_i`$. The
/// function `event` puts each further point in some $`S_i`$, or with the value $`n + 1`$ in none.
/// Each $`p_i`$ is the mean of a distribution on $`S_i`$ and a free one. The first is drawn on the
/// whole set, and what falls outside $`S_i`$ is moved to $`i`$. Every instance of the lemma arises
/// in this way.
namespace {
struct Events {
    int n;
    std::vector<int> event_of;
    Joint uw;
};
} // namespace

static Events any_events(Case& c) {
    const auto n = c.integer("n", at_least(1).searched_to(16));
    const auto further = c.integer("further_points", at_least(0).searched_to(8));
    const int size = n + further;
    std::vector<int> event_of = Subset::range(n, 1, n).members();
    for (const int event : c.function("event", further, n + 1)) event_of.push_back(event);
    const auto inside = c.kernel("inside", n, size);
    const auto rest = c.kernel("rest", n, size);
    const auto row = [&](int i) {
        std::vector<int> moved(size);
        for (int w = 1; w <= size; ++w) moved[w - 1] = event_of[w - 1] == i ? w : i;
        return mix(0.5_q, inside(i).map(moved, size), rest(i));
    };
    return {n, event_of, Joint(Distribution::uniform(n), Kernel(n, row))};
}

/// ## The statement
ASSAY_CLAIM("statement", needs("reduction"), needs("lemma-17/statement"), needs("lemma-17/fano")) {
    const auto [n, event_of, uw] = any_events(c);
    c.show(information(uw) >= printed_floor(n));
    if (n >= 2) c.show(information(uw) >= fano_floor(n));
}

/// ## The proof
///
/// Let $`T`$ be the index of the event in which $`W`$ falls. Then $`T = U`$ with probability at
/// least $`1/2`$ whatever $`U`$ is, and $`U - W - T`$ is a Markov chain. The paper gives $`T`$ the
/// value 0 where $`W`$ is in no event. Here those points join $`S_n`$, so that $`T`$ has the $`n`$
/// values that Lemma 17 asks for.
ASSAY_CLAIM("reduction", step(), needs("lemma-16/statement")) {
    const Events s = any_events(c);
    const auto index = [&](int w) {
        return Distribution::point_mass(s.n, std::min(s.event_of[w - 1], s.n));
    };
    const Joint uwt = s.uw.extended({2}, Kernel(s.uw.sizes()[1], index));
    const Joint ut({s.n, s.n}, uwt.marginal({1, 3}));
    for (int i = 1; i <= s.n; ++i) c.show(s.n * ut({i, i}) >= 0.5_q);
    c.show(information(s.uw) >= information(ut));
}
