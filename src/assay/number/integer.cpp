#include "assay/number/integer.hpp"

#include "assay/number/errors.hpp"

#include <utility>

namespace assay {

Integer Integer::checked(std::int64_t value) {
    if (!std::in_range<int>(value)) throw TooLarge("an integer is past 2^31; use a Real");
    return Integer(static_cast<int>(value));
}

} // namespace assay
