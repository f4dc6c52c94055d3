#pragma once

namespace assay {

/// The exit statuses of every command. An interrupted run exits with 128 plus the signal.
enum class ExitStatus { ok = 0, unexpected = 1, bad_input = 2, internal_error = 3 };

} // namespace assay
