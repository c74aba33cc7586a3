# Usage: cmake -DSOURCE=native/src -P this
# Fails if a file includes one from a folder that its own may not use.
cmake_minimum_required(VERSION 3.25)

# Each folder, and then those that it uses directly. It may also use whatever they may.
set(rules
  "os"
  "arith os"
  "curve arith"
  "hash arith"
  "text hash"
  "work/common curve"
  "work/batch work/common hash text"
  "work/search work/common hash text"
  "work/joint work/batch"
  "work work/joint work/search"
  "engine work"
  "search engine"
  "cpu engine"
  "cuda engine"
  "abi search cpu cuda")

foreach(rule ${rules})
  separate_arguments(rule)
  list(POP_FRONT rule folder)
  set(allowed_${folder} ${folder})
  foreach(used ${rule})
    list(APPEND allowed_${folder} ${allowed_${used}})
  endforeach()
endforeach()

file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/*)
if(NOT files)
  message(FATAL_ERROR "${SOURCE} holds no files")
endif()
foreach(file ${files})
  cmake_path(GET file PARENT_PATH folder)
  if(NOT DEFINED allowed_${folder})
    message(SEND_ERROR "${file} is in a folder that has no rule")
  endif()
  file(STRINGS ${SOURCE}/${file} lines REGEX "^#include \".*/")
  foreach(line ${lines})
    string(REGEX REPLACE "^#include \"([^\"]*)/.*" "\\1" used "${line}")
    if(NOT used IN_LIST allowed_${folder})
      message(SEND_ERROR "${file} may not include from ${used}")
    endif()
  endforeach()
endforeach()
