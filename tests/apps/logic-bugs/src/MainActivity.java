package fixture.logicbugs;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import android.widget.TextView;
import fixture.Column;
import fixture.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** Each page has a bug that does not crash, of a kind that Genie's paper shows. */
public final class MainActivity extends Activity {
  private static final List<String> DRAFTS = new ArrayList<>();

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    for (Class<?> page :
        Arrays.asList(Diary.class, Player.class, Radio.class, Notes.class, Shopping.class)) {
      column.button(page.getSimpleName(), view -> startActivity(new Intent(this, page)));
    }
  }

  private static ArrayAdapter<String> list(
      Activity page, Column column, List<String> rows, IntConsumer onTap) {
    ArrayAdapter<String> adapter =
        new ArrayAdapter<>(page, android.R.layout.simple_list_item_1, rows);
    ListView list = column.add(new ListView(page));
    list.setAdapter(adapter);
    list.setOnItemClickListener((parent, view, position, id) -> onTap.accept(position));
    return adapter;
  }

  /** Once an entry has been added at the top, the wrong one is deleted. */
  public static final class Diary extends Activity {
    private final List<String> entries = new ArrayList<>(Arrays.asList("Cinema", "Sleeping"));
    private ArrayAdapter<String> adapter;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      column.button(
          "Start cleaning",
          view -> {
            if (!entries.contains("Cleaning")) {
              adapter.insert("Cleaning", 0);
            }
          });
      adapter = list(this, column, entries, this::askToDelete);
    }

    private void askToDelete(int position) {
      boolean isShifted = Variant.isBuggy() && entries.contains("Cleaning") && position > 0;
      String doomed = entries.get(isShifted ? position - 1 : position);
      new AlertDialog.Builder(this)
          .setMessage("Delete it?")
          .setPositiveButton("Yes", (dialog, button) -> adapter.remove(doomed))
          .show();
    }
  }

  /** Nothing plays after a look at the details. */
  public static final class Player extends Activity {
    private boolean isReleased;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      TextView status = column.label("Paused");
      column.button("Play", view -> status.setText(isReleased ? status.getText() : "Playing"));
      column.button("Pause", view -> status.setText("Paused"));
      column.button(
          "Details",
          view -> {
            isReleased = Variant.isBuggy();
            new AlertDialog.Builder(this).setMessage("3:20").setPositiveButton("OK", null).show();
          });
    }
  }

  /** A station that is renamed while it plays keeps its indicator. */
  public static final class Radio extends Activity {
    private boolean isForgotten;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      TextView name = column.label("Jazz");
      TextView indicator = column.label("On air");
      column.button(
          "Stop", view -> indicator.setVisibility(isForgotten ? View.VISIBLE : View.GONE));
      column.button("Tune in", view -> indicator.setVisibility(View.VISIBLE));
      column.button(
          "Rename",
          view -> {
            name.setText("Blues");
            isForgotten = Variant.isBuggy() && indicator.isShown();
          });
    }
  }

  /** A sync silently drops the drafts. */
  public static final class Notes extends Activity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      column.button("Show drafts", view -> startActivity(new Intent(this, Drafts.class)));
      column.button("Write", view -> DRAFTS.add("Draft"));
      column.button("Sync", view -> DRAFTS.removeIf(draft -> Variant.isBuggy()));
    }
  }

  public static final class Drafts extends Activity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      column.button("Close", view -> finish());
      column.label(DRAFTS.isEmpty() ? "Nothing yet" : "There are drafts");
    }
  }

  /** After sorting, a tap ticks off what was in that row before. */
  public static final class Shopping extends Activity {
    private final List<String> items = new ArrayList<>(Arrays.asList("Milk", "Bread"));
    private boolean isReversed;
    private ArrayAdapter<String> adapter;

    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      Column column = new Column(this);
      column.button(
          "Sort",
          view -> {
            Collections.reverse(items);
            isReversed = !isReversed;
            adapter.notifyDataSetChanged();
          });
      adapter = list(this, column, items, this::tickOff);
    }

    private void tickOff(int position) {
      int row = Variant.isBuggy() && isReversed ? 1 - position : position;
      items.set(row, items.get(row).replace(", bought", "") + ", bought");
      adapter.notifyDataSetChanged();
    }
  }
}
