package noughts;

import java.awt.Component;
import java.awt.Container;
import java.awt.Image;
import java.awt.event.WindowListener;
import javax.swing.JMenuBar;
import javax.swing.JPanel;
import javax.swing.WindowConstants;

/** Stands in for JFrame, which cannot be made without a display. */
public class Window extends JPanel implements WindowConstants {
  private static final long serialVersionUID = 1;
  public static final int MAXIMIZED_BOTH = 6;

  public Window() {}

  public Window(String title) {}

  public Container getContentPane() {
    return this;
  }

  public void setTitle(String title) {
    System.out.println(title);
  }

  public void setContentPane(Container pane) {}

  public void setDefaultCloseOperation(int operation) {}

  public void setExtendedState(int state) {}

  public void setIconImage(Image image) {}

  public void setJMenuBar(JMenuBar bar) {}

  public void setLocationRelativeTo(Component other) {}

  public void setResizable(boolean resizable) {}

  public void setUndecorated(boolean undecorated) {}

  public void addWindowListener(WindowListener listener) {}

  public void pack() {}

  public void dispose() {}
}
