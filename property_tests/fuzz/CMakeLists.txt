# scripts/fuzz builds this with Clang. Other builds only compile it, so that it keeps up.
add_library(fuzz_target OBJECT claim_text.cpp)
target_link_libraries(fuzz_target PUBLIC assay_language)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz_claim_text)
  target_link_libraries(fuzz_claim_text PRIVATE fuzz_target)
  target_link_options(fuzz_claim_text PRIVATE -fsanitize=fuzzer)
endif()
