# A program of their own, because it is linked to the stand-in driver and so never meets a real one.
set(suites gpu joint sticky injection wipe threads)
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
add_library(sv_fault_suites OBJECT ${sources})
target_include_directories(sv_fault_suites PRIVATE ..)
target_link_libraries(sv_fault_suites PRIVATE sv_settings)
add_executable(sv_fault_tests)
target_link_libraries(sv_fault_tests PRIVATE
  sv_harness sv_fault_suites sv_core sv_portable_path sv_vector_paths sv_kernel_images sv_stand_in)
# Binding a symbol lazily saves the vector registers on the stack, which the wipe suite reads.
target_link_options(sv_fault_tests PRIVATE LINKER:-z,now)
set_target_properties(sv_fault_tests PROPERTIES
  LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(suite ${suites})
  add_test(NAME ${suite} COMMAND sv_fault_tests ${suite})
endforeach()
