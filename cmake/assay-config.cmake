# What find_package(assay) reads: the libraries, and assay_add_suite.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/assay-targets.cmake")
if(TARGET rapidcheck AND TARGET Catch2::Catch2)
  include("${CMAKE_CURRENT_LIST_DIR}/assay-testing-targets.cmake" OPTIONAL)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/suite.cmake")
