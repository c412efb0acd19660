#pragma once

#include <absl/base/config.h>
#include <fmt/core.h>
#include <searchbench_build_stamp.h>

#define SEARCHBENCH_QUOTE(text) #text
#define SEARCHBENCH_VALUE(macro) SEARCHBENCH_QUOTE(macro)

#if defined(_LIBCPP_VERSION)
#define SEARCHBENCH_STANDARD_LIBRARY "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define SEARCHBENCH_STANDARD_LIBRARY "libstdc++ in debug mode"
#else
#define SEARCHBENCH_STANDARD_LIBRARY \
  "libstdc++ with C++11 ABI " SEARCHBENCH_VALUE(_GLIBCXX_USE_CXX11_ABI)
#endif

#if defined(ABSL_HAVE_ADDRESS_SANITIZER)
#define SEARCHBENCH_SANITIZER "address"
#elif defined(ABSL_HAVE_THREAD_SANITIZER)
#define SEARCHBENCH_SANITIZER "thread"
#else
#define SEARCHBENCH_SANITIZER "none"
#endif

// All that a plug-in and the program must have in common, as text that can be found in its file.
#define SEARCHBENCH_STAMP_MARK "searchbench plug-in stamp\n"
#define SEARCHBENCH_STAMP                                                                         \
  SEARCHBENCH_STAMP_MARK                                                                          \
  "searchbench's headers=" SEARCHBENCH_HEADERS                                                    \
  "\nthe standard library=" SEARCHBENCH_STANDARD_LIBRARY "\nthe sanitizer=" SEARCHBENCH_SANITIZER \
  "\nfmt=" SEARCHBENCH_VALUE(FMT_VERSION) "\nAbseil=" SEARCHBENCH_VALUE(ABSL_LTS_RELEASE_VERSION)
