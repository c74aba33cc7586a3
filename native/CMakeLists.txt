add_library(sv_settings INTERFACE)
target_include_directories(sv_settings INTERFACE include src)
target_compile_options(sv_settings INTERFACE -std=c++20)
# Vector types cross no boundary between instruction sets, so -Wpsabi has nothing to tell.
target_compile_options(sv_settings INTERFACE -Wall -Wextra -Wno-psabi)
if(LINUX)
  target_compile_options(sv_settings INTERFACE -fno-semantic-interposition)
endif()
if(SV_SANITIZE)
  target_compile_definitions(sv_settings INTERFACE SV_SANITIZED)
  target_compile_options(sv_settings INTERFACE -O1 -fsanitize=${SV_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(sv_settings INTERFACE -fsanitize=${SV_SANITIZE})
endif()

include(cmake/kernels.cmake) # the slowest to build, so the first
include(cmake/cpu_paths.cmake)

find_package(Threads REQUIRED)
add_library(sv_core OBJECT
  src/abi/batch.cpp
  src/abi/column_reader.cpp
  src/abi/constant_time.cpp
  src/abi/devices.cpp
  src/abi/job_reader.cpp
  src/abi/planted_rows.cpp
  src/abi/search.cpp
  src/abi/self_test.cpp
  src/abi/testing.cpp
  src/cpu/cpu_backend.cpp
  src/cpu/cpu_features.cpp
  src/cpu/cpu_path.cpp
  src/cuda/bulk_copy.cpp
  src/cuda/chunk_plan.cpp
  src/cuda/driver.cpp
  src/cuda/gpu.cpp
  src/cuda/gpu_backend.cpp
  src/cuda/gpu_kernels.cpp
  src/cuda/joint_verification.cpp
  src/cuda/pipeline.cpp
  src/engine/batch.cpp
  src/engine/chunk_buffer.cpp
  src/engine/engine.cpp
  src/engine/memory.cpp
  src/engine/table_plan.cpp
  src/engine/thread_pool.cpp
  src/os/memory.cpp
  src/os/random.cpp
  src/os/shared_library.cpp
  src/search/automaton_layout.cpp
  src/search/case_blind.cpp
  src/search/digit_filters.cpp
  src/search/parameters.cpp
  src/search/scheme_info.cpp
  src/search/searcher.cpp)
# This checks the offsets of every row of a list, which GCC does in vectors only from -O3 on.
set_source_files_properties(src/abi/column_reader.cpp PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(sv_core PUBLIC sv_settings Threads::Threads ${CMAKE_DL_LIBS})

add_library(secpvanity SHARED)
target_link_libraries(secpvanity PRIVATE sv_core sv_portable_path sv_vector_paths sv_kernel_images)
include(cmake/library.cmake)

if(SV_TESTS)
  add_subdirectory(test)
endif()
