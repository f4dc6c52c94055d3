#pragma once

#include "assay/claim/input_error.hpp"
#include "assay/claim/module.hpp"

// Stands in for language/claim_file.hpp until claim files can be evaluated.
namespace assay {

inline Module read_claim_file(std::string_view, const std::string&, const std::string&) {
    throw InputError("claim files are not supported yet");
}
inline Module read_inline_claim(std::string_view, const std::string&) {
    throw InputError("claim files are not supported yet");
}
inline Claim rebuild_claim(const std::string&, std::string_view) {
    throw InputError("claim files are not supported yet");
}
inline bool looks_like_claim_file(std::string_view, const std::string&) { return true; }
inline void fill_in_claim_blocks(Module&) {}

} // namespace assay
