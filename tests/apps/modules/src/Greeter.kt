package org.third

import org.shelf.app.MainActivity

/** Only its use of the app shows that it is no library. */
class Greeter {
  fun greet(activity: MainActivity) = activity.setTitle("Hello")
}
