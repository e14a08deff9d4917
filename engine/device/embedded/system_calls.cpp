#include "device/embedded/system_calls.h"

#include "base/error.h"

#ifdef __linux__
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#endif

namespace capuchin {

#ifdef __linux__

Descriptor system_call_filter() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  const auto check = [](bool succeeded) {
    if (!succeeded) throw Error("cannot make the sandbox's filter of system calls");
  };
  check(filter != nullptr);
  for (const char* name : {"fork",
                           "vfork",
                           "unshare",
                           "setns",
                           "mount",
                           "ptrace",
                           "process_vm_writev",
                           "pidfd_getfd",
                           "bpf",
                           "perf_event_open",
                           "userfaultfd",
                           "io_uring_setup",
                           "keyctl",
                           "add_key",
                           "request_key",
                           "memfd_create",
                           "shmget",
                           "msgget",
                           "semget",
                           "mq_open"}) {
    check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM),
                                 seccomp_syscall_resolve_name(name), 0, nullptr) == 0);
  }
  const auto refuse_if = [&](int call, unsigned argument, std::uint64_t mask, std::uint64_t value) {
    const scmp_arg_cmp condition{argument, SCMP_CMP_MASKED_EQ, mask, value};
    check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), call, 1, &condition) == 0);
  };
  refuse_if(SCMP_SYS(clone), 0, CLONE_THREAD, 0);
  // The limit on memory counts only what is private.
  refuse_if(SCMP_SYS(mmap), 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS);
  // A filter cannot read its flags. Told that it is unknown, the C library falls back on clone.
  check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0,
                               nullptr) == 0);

  Descriptor program(::memfd_create("filter", MFD_CLOEXEC));
  check(program && seccomp_export_bpf(filter.get(), program.get()) == 0 &&
        ::lseek(program.get(), 0, SEEK_SET) == 0);
  return program;
}

#else

Descriptor system_call_filter() { throw Error("only Linux has a sandbox"); }

#endif

}  // namespace capuchin
