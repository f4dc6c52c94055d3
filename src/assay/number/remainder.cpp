#include "assay/number/remainder.hpp"

#include "assay/number/node.hpp"

namespace assay {

using detail::RealParts;

double negligible_log2(Arithmetic arithmetic) {
    if (arithmetic.kind == Arithmetic::Kind::exact) return -HUGE_VAL;
    return arithmetic.kind == Arithmetic::Kind::filter ? -60 : -arithmetic.bits;
}

Real remainder_up_to(const Real& bound) {
    if (bound.is_plain_zero()) return 0;
    if (filtering()) return RealParts::from_interval({0, bound.bounds().high});
    if (detail::arithmetic.kind == Arithmetic::Kind::exact) {
        throw std::logic_error("exact arithmetic cannot leave out a remainder");
    }
    auto* node = new detail::Node{detail::Operation::enclosed};
    Real result = RealParts::from_node(node);
    detail::Enclosure& enclosure = node->enclosure.emplace(detail::arithmetic.bits);
    detail::enclose(bound, enclosure);
    mpfi_put_si(enclosure.get(), 0);
    return result;
}

} // namespace assay
