<manifest package="android" />
