#pragma once

#include "base/file.h"

namespace capuchin {

// A seccomp program for bubblewrap. It refuses new processes, and the calls by which a program
// could take memory past its limit or reach parts of the kernel that a JVM has no use for.
Descriptor system_call_filter();

}  // namespace capuchin
