#pragma once

#include "assay/check/stored_run.hpp"

namespace assay {

/// Joins all the shards of one run and judges each claim, which it adds to the catalogue. Throws
/// `InputError` if a shard is missing, repeated, from another run, or has a witness or a proof
/// that does not verify.
Run merge(std::vector<StoredRun> shards, Catalogue& catalogue);

} // namespace assay
