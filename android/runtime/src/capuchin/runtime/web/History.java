package capuchin.runtime.web;

import android.graphics.Bitmap;
import android.os.Parcel;
import android.webkit.WebBackForwardList;
import android.webkit.WebHistoryItem;
import java.util.ArrayList;
import java.util.List;

/** The pages that a WebView has visited, and the one that it shows. It never changes. */
final class History extends WebBackForwardList {
  static final History EMPTY = new History(List.of(), -1);
  private static final long serialVersionUID = 1L;

  private final ArrayList<PageRequest> visits;
  private final int index;

  private History(List<PageRequest> visits, int index) {
    this.visits = new ArrayList<>(visits);
    this.index = index;
  }

  static History fromBytes(byte[] bytes) {
    Parcel parcel = Parcel.obtain();
    parcel.unmarshall(bytes, 0, bytes.length);
    parcel.setDataPosition(0);
    List<PageRequest> visits = new ArrayList<>();
    int index = parcel.readInt();
    while (parcel.dataAvail() > 0) {
      visits.add(new PageRequest(parcel.readString(), parcel.readString(), parcel.readBoolean()));
    }
    return new History(visits, index);
  }

  byte[] toBytes() {
    Parcel parcel = Parcel.obtain();
    parcel.writeInt(index);
    for (PageRequest visit : visits) {
      parcel.writeString(visit.url());
      parcel.writeString(visit.title());
      parcel.writeBoolean(visit.inline());
    }
    return parcel.marshall();
  }

  /** Drops the pages ahead. A visit to the present address replaces it. */
  History after(PageRequest visit) {
    boolean again = index >= 0 && current().url().equals(visit.url());
    List<PageRequest> kept = new ArrayList<>(visits.subList(0, again ? index : index + 1));
    kept.add(visit);
    return new History(kept, kept.size() - 1);
  }

  boolean canMove(int steps) {
    return index + steps >= 0 && index + steps < visits.size();
  }

  History moved(int steps) {
    return new History(visits, index + steps);
  }

  /** Null before the first page. */
  PageRequest current() {
    return index < 0 ? null : visits.get(index);
  }

  @Override
  public WebHistoryItem getCurrentItem() {
    return getItemAtIndex(index);
  }

  @Override
  public int getCurrentIndex() {
    return index;
  }

  @Override
  public WebHistoryItem getItemAtIndex(int at) {
    return at >= 0 && at < visits.size() ? new Item(visits.get(at)) : null;
  }

  @Override
  public int getSize() {
    return visits.size();
  }

  @Override
  protected History clone() {
    return this;
  }

  private static final class Item extends WebHistoryItem {
    private final PageRequest visit;

    Item(PageRequest visit) {
      this.visit = visit;
    }

    @SuppressWarnings("deprecation")
    @Override
    public int getId() {
      return -1;
    }

    @Override
    public String getUrl() {
      return visit.url();
    }

    @Override
    public String getOriginalUrl() {
      return visit.url();
    }

    @Override
    public String getTitle() {
      return visit.title();
    }

    @Override
    public Bitmap getFavicon() {
      return null;
    }

    @Override
    protected Item clone() {
      return this;
    }
  }
}
