package capuchin.system.services.accounts;

import android.accounts.AccountManager;
import android.accounts.AuthenticatorDescription;
import android.content.ComponentName;
import android.content.pm.ServiceInfo;
import android.content.res.TypedArray;
import capuchin.system.packages.Components;
import capuchin.system.packages.ServiceDescriptions;
import com.android.internal.R;
import java.util.List;
import java.util.Objects;

/** A service of the app that manages one type of account. */
record Authenticator(ComponentName service, AuthenticatorDescription description) {
  static List<Authenticator> allOf(Components components) {
    List<Authenticator> all =
        ServiceDescriptions.read(
            components,
            AccountManager.ACTION_AUTHENTICATOR_INTENT,
            R.styleable.AccountAuthenticator,
            Authenticator::read);
    all.removeIf(Objects::isNull);
    return all;
  }

  private static Authenticator read(ServiceInfo service, TypedArray values) {
    String type = values.getString(R.styleable.AccountAuthenticator_accountType);
    if (type == null || type.isEmpty()) {
      return null;
    }
    return new Authenticator(
        service.getComponentName(),
        new AuthenticatorDescription(
            type,
            service.packageName,
            values.getResourceId(R.styleable.AccountAuthenticator_label, 0),
            values.getResourceId(R.styleable.AccountAuthenticator_icon, 0),
            values.getResourceId(R.styleable.AccountAuthenticator_smallIcon, 0),
            values.getResourceId(R.styleable.AccountAuthenticator_accountPreferences, 0),
            values.getBoolean(R.styleable.AccountAuthenticator_customTokens, false)));
  }
}
