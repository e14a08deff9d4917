"""Both ends of adb."""
