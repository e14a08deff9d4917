package fixture.programs;

import android.content.Context;
import android.content.pm.PackageManager;
import android.content.pm.Signature;
import android.graphics.fonts.Font;
import android.os.ParcelFileDescriptor;
import android.util.Base64;
import fixture.Checks;
import fixture.Expect;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;

@SuppressWarnings("deprecation")
final class Fonts {
  private static final String PACKAGE = "com.google.android.gms";

  private final Context context;
  private final byte[] certificate;

  Fonts(Context context) {
    this.context = context;
    certificate =
        Base64.decode(context.getResources().getStringArray(R.array.font_certificates)[0], 0);
  }

  void downloaded() throws Exception {
    Expect.that(context.getResources().getFont(R.font.downloaded) != null, "a font resource loads");
    android.provider.FontsContract.FontInfo[] fonts =
        fetch("name=Lato&weight=700&italic=1").getFonts();
    Expect.that(fonts[0].getWeight() == 700 && fonts[0].isItalic(), "a font has its query's style");
    Expect.that(
        android.provider.FontsContract.buildTypeface(context, null, fonts) != null,
        "and makes a typeface");

    // AndroidX's client also does this.
    PackageManager packages = context.getPackageManager();
    String owner = packages.resolveContentProvider(PACKAGE + ".fonts", 0).packageName;
    Signature[] signers = packages.getPackageInfo(owner, PackageManager.GET_SIGNATURES).signatures;
    Expect.that(Arrays.equals(signers[0].toByteArray(), certificate), "the certificate matches");
  }

  void emoji() throws Exception {
    android.provider.FontsContract.FontInfo info = fetch("Noto Color Emoji Compat").getFonts()[0];
    try (ParcelFileDescriptor file =
        context.getContentResolver().openFileDescriptor(info.getUri(), "r")) {
      Font font = new Font.Builder(file).build();
      Expect.that(
          StandardCharsets.ISO_8859_1
              .decode(font.getBuffer().duplicate())
              .toString()
              .contains("Emji"),
          "the emoji font has EmojiCompat's table");
    }
  }

  void restOfPlayServices() {
    context.getPackageManager().resolveContentProvider(PACKAGE + ".fonts", 0);
    Checks.refused(
        PackageManager.NameNotFoundException.class,
        "other clients find no Play services",
        () -> context.getPackageManager().getPackageInfo(PACKAGE, PackageManager.GET_SIGNATURES));
  }

  private android.provider.FontsContract.FontFamilyResult fetch(String query) throws Exception {
    return android.provider.FontsContract.fetchFonts(
        context,
        null,
        new android.provider.FontRequest(
            PACKAGE + ".fonts",
            PACKAGE,
            query,
            Collections.singletonList(Collections.singletonList(certificate))));
  }
}
