package fixture.dataloss;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Dialog;
import android.content.Intent;
import android.os.Bundle;
import android.widget.CheckBox;
import android.widget.EditText;
import fixture.Column;
import fixture.Variant;
import java.util.Arrays;

/** Its pages lose a text, a dialog, their step, and a choice. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    for (Class<?> page : Arrays.asList(Form.class, Question.class, Wizard.class, Options.class)) {
      column.button(page.getSimpleName(), view -> startActivity(new Intent(this, page)));
    }
    column.button("Restart", view -> restart());
  }

  /** As apps do for a new theme. The launcher must still lead back to the page in front. */
  private void restart() {
    finish();
    startActivity(new Intent(this, MainActivity.class));
  }

  /** Android saves only the views that have an id. */
  public static final class Form extends Activity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      EditText field = new Column(this).add(new EditText(this));
      field.setHint("Comment");
      if (!Variant.isBuggy()) {
        field.setId(android.R.id.edit);
      }
    }
  }

  @SuppressWarnings("deprecation")
  public static final class Question extends Activity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      new Column(this).button("Ask", view -> ask());
    }

    private void ask() {
      if (Variant.isBuggy()) {
        onCreateDialog(1).show();
      } else {
        showDialog(1);
      }
    }

    @Override
    protected Dialog onCreateDialog(int id) {
      return new AlertDialog.Builder(this)
          .setTitle("Sure?")
          .setPositiveButton("Yes", null)
          .create();
    }
  }

  public static final class Wizard extends Activity {
    private boolean isAtTheEnd;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      show(state != null && state.getBoolean("end"));
    }

    private void show(boolean end) {
      isAtTheEnd = end;
      Column column = new Column(this);
      column.label(end ? "That was all" : "Welcome");
      column.button(end ? "Start again" : "Next", view -> show(!end));
    }

    @Override
    protected void onSaveInstanceState(Bundle state) {
      super.onSaveInstanceState(state);
      state.putBoolean("end", isAtTheEnd && !Variant.isBuggy());
    }
  }

  /** A static field outlives a rotation, but not the process. */
  public static final class Options extends Activity {
    private static boolean isUrgent;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      CheckBox box = new Column(this).add(new CheckBox(this));
      box.setText("Urgent");
      box.setChecked(isUrgent);
      box.setOnCheckedChangeListener((view, checked) -> isUrgent = checked);
      if (!Variant.isBuggy()) {
        box.setId(android.R.id.checkbox);
      }
    }
  }
}
