package capuchin.runtime.trace;

import java.util.List;

/**
 * An instruction in a traced method.
 *
 * @param id the same in every worker
 * @param member that it uses; for the start and the end of a method, that method
 * @param keys of a switch
 * @param arrays the fields from which its method gets arrays
 */
record Site(
    long id, Class<?> host, int opcode, Member member, List<Integer> keys, List<Member> arrays) {

  /** A field or method, as an instruction names it. */
  record Member(String owner, String name, String descriptor, String key) {
    Member(String owner, String name, String descriptor) {
      this(owner, name, descriptor, (name + descriptor).intern());
    }
  }
}
