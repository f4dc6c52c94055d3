cmake_minimum_required(VERSION 3.25)
project(bounds LANGUAGES C CXX)

if(ASSAY_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(assay GIT_REPOSITORY ${ASSAY_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(assay)
else()
  find_package(assay REQUIRED)
endif()

enable_testing()
assay_add_suite(bounds bounds)
