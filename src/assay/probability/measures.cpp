#include "assay/probability/measures.hpp"

#include "assay/number/log_sum.hpp"
#include "assay/number/work.hpp"

#include <algorithm>

namespace assay {

using detail::Wide;

namespace {

bool are_integral(const Distribution& p, const Distribution& q) {
    return p.is_integral() && q.is_integral() && p.size() == q.size();
}

} // namespace

Real entropy(const Distribution& p) {
    if (p.is_integral()) {
        LogSum sum;
        for (const std::int64_t weight : p.weights()) {
            if (weight != 0) sum.add(weight, p.total(), weight);
        }
        return sum.over(p.total());
    }
    Real sum;
    for (int x = 1; x <= p.size(); ++x) sum += entropy_term(p(x));
    return sum;
}

Real kl(const Distribution& p, const Distribution& q) {
    if (are_integral(p, q)) {
        LogSum sum;
        for (int i = 0; i < p.size(); ++i) {
            const std::int64_t weight = p.weights()[i];
            if (weight == 0) continue;
            if (q.weights()[i] == 0) return Real::infinity();
            sum.add(weight, Wide{weight} * q.total(), Wide{q.weights()[i]} * p.total());
        }
        return sum.over(p.total());
    }
    Real sum;
    for (int x = 1; x <= p.size(); ++x) {
        if (p(x).sign() == 0) continue;
        if (q(x).sign() == 0) return Real::infinity();
        sum += p(x) * log2(p(x) / q(x));
    }
    return sum;
}

Real renyi(const Real& order, const Distribution& p, const Distribution& q) {
    if (order < 0) throw Undefined("a Rényi divergence of negative order");
    if (order == 1) return kl(p, q);
    Real sum;
    for (const int x : p.support().members()) {
        if (q(x).sign() == 0) {
            if (order > 1) return Real::infinity();
        } else if (order.is_infinite()) {
            sum = max(sum, p(x) / q(x));
        } else {
            sum += q(x) * pow(p(x) / q(x), order);
        }
    }
    return order.is_infinite() ? log2(sum) : log2(sum) / (order - 1);
}

Real total_variation(const Distribution& p, const Distribution& q) {
    std::int64_t denominator = 0;
    if (are_integral(p, q) && !__builtin_mul_overflow(p.total(), q.total(), &denominator)) {
        spend(p.size() / 4);
        std::int64_t excess = 0;
        for (int i = 0; i < p.size(); ++i) {
            excess +=
                std::max<std::int64_t>(0, p.weights()[i] * q.total() - q.weights()[i] * p.total());
        }
        return Real::fraction(excess, denominator);
    }
    Real sum;
    for (int x = 1; x <= std::max(p.size(), q.size()); ++x) sum += abs(p(x) - q(x));
    return sum / 2;
}

Real binary_entropy(const Real& p) { return entropy(Distribution::coin(p)); }

Real binary_kl(const Real& p, const Real& q) {
    return kl(Distribution::coin(p), Distribution::coin(q));
}

} // namespace assay
