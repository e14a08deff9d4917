package capuchin.system.binder;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Stands for a hidden method of Android whose signature differs between API levels. The marked
 * method lists only the parameters that matter here, under Android's names. The build joins the two
 * for each level, and fails if a name is not there.
 *
 * <ul>
 *   <li>An instance method answers the call of that name in its AIDL interface. A {@code List} that
 *       it returns is wrapped in whichever parcelable list the level wants.
 *   <li>A static native method whose first parameter is named {@code receiver} makes the call on
 *       that.
 *   <li>Any other static native method makes its result, by {@code obtain} or else by a
 *       constructor.
 * </ul>
 *
 * <p>A parameter that is not listed is passed as zero, false or null.
 */
@Target(ElementType.METHOD)
public @interface ByName {
  /** Android's name of the method, if it is another. */
  String value() default "";

  int since() default 0;

  int until() default Integer.MAX_VALUE;

  /** A parameter that some levels lack. There it is zero, false or null, or is not passed on. */
  @Target(ElementType.PARAMETER)
  @interface Optional {}
}
